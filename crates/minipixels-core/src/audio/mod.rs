//! The mixer, the synthesiser and generated effects.
