//! Bytes embedded in the game, decoded on first use. Generated code builds these; games only name the results.

mod codec;
mod modelled;
mod store;
mod unpack;

pub use codec::{Reader, Writer};
pub(crate) use modelled::Model;
pub use modelled::{pack_modelled, unpack_modelled};
pub use store::{Asset, Blob, Block, Decode};
pub use unpack::unpack;
