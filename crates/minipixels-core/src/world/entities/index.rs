//! A hashed grid that finds the boxes near a rectangle. It follows each move, so it is never stale.

use alloc::boxed::Box;
use alloc::vec;

use crate::math::{IRect, IVec2};

/// Cells are 32 pixels wide.
const CELL_BITS: u32 = 5;
/// A larger box goes in the one list that every search reads.
const LARGEST_IN_GRID: i32 = 64;
const LARGE_LIST: u32 = 0x8000_0000;
/// Spreads rows evenly over any number of buckets that is a power of two.
const ROW_STEP: u32 = 0x9E37_79B9;
const BUCKETS_PER_BOX: usize = 4;

#[derive(Clone, Copy, Default)]
struct Node {
    rect: IRect,
    /// The key of the cell that holds its top-left corner.
    cell: u32,
    /// One more than the next box's number; 0 ends the list.
    next: u16,
    /// The same for the previous box.
    previous: u16,
}

#[derive(Clone)]
pub(super) struct Index {
    /// A box without area is in no list.
    nodes: Box<[Node]>,
    /// The first box of each bucket, as in [`Node::next`].
    heads: Box<[u16]>,
    /// The longest side of any box that has been in the grid.
    reach: i32,
}

/// A search under way. It holds no borrow, so that it is small and has no generic code.
pub(super) struct Search {
    area: IRect,
    /// Cells, not pixels.
    cells: IRect,
    next_cell: IVec2,
    /// The cell whose list is being read, or `None` to read every box in turn.
    cell: Option<u32>,
    link: u16,
}

impl Index {
    pub fn new(capacity: usize) -> Self {
        let buckets = (capacity * BUCKETS_PER_BOX).next_power_of_two();
        Self { nodes: vec![Node::default(); capacity].into(), heads: vec![0; buckets].into(), reach: 0 }
    }

    /// Sets the rectangle of box number `slot`. An empty one takes it out.
    pub fn place(&mut self, slot: u16, rect: IRect) {
        let Some(node) = self.nodes.get_mut(usize::from(slot)) else { return };
        let (old, side) = (*node, rect.w.max(rect.h));
        let cell = if side > LARGEST_IN_GRID {
            LARGE_LIST
        } else {
            self.reach = self.reach.max(side);
            key(cell_at(rect.position()))
        };
        (node.rect, node.cell) = (rect, cell);
        if cell == old.cell && rect.is_empty() == old.rect.is_empty() {
            return;
        }
        if !old.rect.is_empty() {
            self.join(old.cell, old.previous, old.next);
        }
        if !rect.is_empty() {
            self.join(cell, slot + 1, self.head(cell));
            self.join(cell, 0, slot + 1);
        }
    }

    pub fn search(&self, area: IRect) -> Search {
        let first = cell_at(IVec2::new(area.x.saturating_sub(self.reach), area.y.saturating_sub(self.reach)));
        let cells = IRect::at(first, cell_at(IVec2::new(area.right(), area.bottom())) - first + 1);
        let vast = cells.is_empty() || i64::from(cells.w) * i64::from(cells.h) > self.nodes.len() as i64;
        let (cell, link) = if vast { (None, 1) } else { (Some(LARGE_LIST), self.head(LARGE_LIST)) };
        Search { area, cells, next_cell: first, cell, link }
    }

    /// The number of the next box that overlaps the search's area.
    pub fn next(&self, search: &mut Search) -> Option<u16> {
        loop {
            let slot = search.link.wrapping_sub(1);
            if let Some(node) = self.nodes.get(usize::from(slot)) {
                search.link = if search.cell.is_some() { node.next } else { slot.wrapping_add(2) };
                if search.cell.is_none_or(|cell| cell == node.cell) && node.rect.overlaps(search.area) {
                    return Some(slot);
                }
                continue;
            }
            let Search { cells, next_cell, .. } = search;
            if search.cell.is_none() || next_cell.y - cells.y == cells.h {
                return None;
            }
            let cell = key(*next_cell);
            next_cell.x += 1;
            if next_cell.x - cells.x == cells.w {
                *next_cell = IVec2::new(cells.x, next_cell.y + 1);
            }
            (search.cell, search.link) = (Some(cell), self.head(cell));
        }
    }

    fn bucket(&self, cell: u32) -> usize {
        cell as usize & self.heads.len().wrapping_sub(1)
    }

    fn head(&self, cell: u32) -> u16 {
        self.heads.get(self.bucket(cell)).copied().unwrap_or(0)
    }

    /// Makes `next` follow `previous` in the list of `cell`.
    fn join(&mut self, cell: u32, previous: u16, next: u16) {
        let head = self.heads.get_mut(self.bucket(cell));
        if let Some(link) =
            self.nodes.get_mut(usize::from(previous.wrapping_sub(1))).map(|node| &mut node.next).or(head)
        {
            *link = next;
        }
        if let Some(node) = self.nodes.get_mut(usize::from(next.wrapping_sub(1))) {
            node.previous = previous;
        }
    }
}

fn cell_at(pixel: IVec2) -> IVec2 {
    IVec2::new(pixel.x >> CELL_BITS, pixel.y >> CELL_BITS)
}

/// No two cells of one search have the same key, and none has [`LARGE_LIST`].
fn key(cell: IVec2) -> u32 {
    (cell.y as u32).wrapping_mul(ROW_STEP).wrapping_add(cell.x as u32) & !LARGE_LIST
}
