//! A hashed grid that finds the boxes near a rectangle. It follows each move, so it is never stale.

use alloc::boxed::Box;
use alloc::vec;
use core::hint::select_unpredictable as select;

use crate::math::IRect;

/// Cells are 32 pixels wide.
const CELL_BITS: u32 = 5;
/// A larger box goes in the one list that every search reads.
const LARGEST_IN_GRID: i32 = 64;
const NO_LIST: u32 = 0;
const LARGE_LIST: u32 = 1;
/// Set in the key of every cell, which tells it from the two above.
const CELL: u32 = 1 << 31;
/// Spreads rows evenly over the buckets, and gives no two cells of one search the same key.
const ROW_STEP: u32 = 0x9E37_79B9;
const BUCKETS_PER_BOX: usize = 4;

/// One more than the number of a box. 0 ends a list.
type Link = u16;
/// Left, top, right and bottom.
type Edges = [i32; 4];

#[derive(Clone, Copy, Default)]
struct Node {
    edges: Edges,
    /// The key of the cell that holds its top-left corner.
    cell: u32,
    next: Link,
    previous: Link,
}

#[derive(Clone)]
pub(super) struct Index {
    /// By link. The first stands in for an empty list.
    nodes: Box<[Node]>,
    /// The first box of each bucket. Their number is a power of two.
    heads: Box<[Link]>,
    /// The furthest that a box in the grid has ever reached from its first pixel.
    reach: i32,
}

/// A search under way.
#[derive(Clone, Copy)]
pub(super) struct Search {
    edges: Edges,
    /// Up to four links that have been found and not yet handed out.
    found: u64,
    /// The list that is being read, and the next box in it.
    cell: u32,
    link: Link,
    /// The bits in which a box's cell must agree. None do in a search so vast that it reads each bucket once.
    compared: u32,
    /// The key of the first cell of the current row, and how far the search has come along it.
    row: u32,
    column: u32,
    columns: u32,
    cells_left: u32,
}

impl Index {
    pub fn new(capacity: usize) -> Self {
        let buckets = (capacity * BUCKETS_PER_BOX).next_power_of_two();
        let hidden = Node { edges: [i32::MAX; 4], ..Node::default() };
        Self { nodes: vec![hidden; capacity + 1].into(), heads: vec![0; buckets].into(), reach: 0 }
    }

    /// Sets the rectangle of box number `slot`. One without area is never found.
    pub fn place(&mut self, slot: u16, rect: IRect) {
        let link = slot + 1;
        let Some(node) = self.nodes.get_mut(usize::from(link)) else { return };
        let (old, side) = (*node, rect.w.max(rect.h));
        let cell = if rect.is_empty() {
            NO_LIST
        } else if side > LARGEST_IN_GRID {
            LARGE_LIST
        } else {
            self.reach = self.reach.max(side - 1);
            key(rect.x >> CELL_BITS, rect.y >> CELL_BITS) | CELL
        };
        (node.edges, node.cell) = (edges(rect), cell);
        if cell == old.cell {
            return;
        }
        if old.cell != NO_LIST {
            self.join(old.cell, old.previous, old.next);
        }
        if cell != NO_LIST {
            self.join(cell, link, self.head(cell));
            self.join(cell, 0, link);
        }
    }

    /// Keeps a box from being found until it is next placed.
    pub fn hide(&mut self, slot: u16) {
        if let Some(node) = self.nodes.get_mut(usize::from(slot) + 1) {
            node.edges[0] = i32::MAX;
        }
    }

    pub fn search(&self, area: IRect) -> Search {
        let edges @ [left, top, right, bottom] = edges(area);
        let (x, y) = (left.saturating_sub(self.reach) >> CELL_BITS, top.saturating_sub(self.reach) >> CELL_BITS);
        let count = |first: i32, end: i32| ((end.wrapping_sub(1) >> CELL_BITS) - first + 1) as u32;
        let (columns, rows) = (count(x, right), count(y, bottom));
        let (cells, buckets) = (columns.saturating_mul(rows), self.heads.len() as u32);
        let (link, compared, columns, cells_left) = match cells {
            _ if area.is_empty() => (0, 0, 0, 0),
            _ if cells < buckets => (self.head(LARGE_LIST), u32::MAX, columns, cells),
            _ => (0, 0, buckets, buckets),
        };
        Search { edges, found: 0, cell: LARGE_LIST, link, compared, row: key(x, y), column: 0, columns, cells_left }
    }

    /// The number of the next box that overlaps the search's area.
    pub fn next(&self, search: &mut Search) -> Option<u16> {
        if search.found == 0 {
            *search = self.find_more(*search);
        }
        let link = search.found as Link;
        search.found >>= Link::BITS;
        link.checked_sub(1)
    }

    /// Where a list ends and which box overlaps are close to random, so neither is a branch.
    fn find_more(&self, mut search: Search) -> Search {
        let [left, top, right, bottom] = search.edges.map(i64::from);
        while search.found >> (u64::BITS - Link::BITS) == 0 && u32::from(search.link) | search.cells_left != 0 {
            let (ended, next_cell) = (search.link == 0, search.row.wrapping_add(search.column) | CELL);
            let link = select(ended, self.head(next_cell), search.link);
            search.cell = select(ended, next_cell, search.cell);
            search.cells_left -= u32::from(ended);
            search.column += u32::from(ended);
            let row_ended = search.column == search.columns;
            search.column = select(row_ended, 0, search.column);
            search.row = select(row_ended, search.row.wrapping_add(ROW_STEP), search.row);
            let Some(node) = self.nodes.get(usize::from(link)) else { break };
            let edge = |side: usize| i64::from(node.edges[side]);
            let (x, y, end_x, end_y) = (edge(0), edge(1), edge(2), edge(3));
            let other_cell = i64::from((node.cell ^ search.cell) & search.compared);
            // Each term is negative for a box that is wanted, so the sign of them all is a mask.
            let wanted =
                (((x - right) & (left - end_x) & (y - bottom) & (top - end_y) & (other_cell - 1)) >> 63) as u32;
            search.found = search.found << (Link::BITS & wanted) | u64::from(u32::from(link) & wanted);
            search.link = node.next;
        }
        search
    }

    fn bucket(&self, cell: u32) -> usize {
        cell as usize & self.heads.len().wrapping_sub(1)
    }

    fn head(&self, cell: u32) -> Link {
        self.heads.get(self.bucket(cell)).copied().unwrap_or(0)
    }

    /// Makes `next` follow `previous` in the list of `cell`.
    fn join(&mut self, cell: u32, previous: Link, next: Link) {
        let link = match previous {
            0 => self.heads.get_mut(self.bucket(cell)),
            _ => self.nodes.get_mut(usize::from(previous)).map(|node| &mut node.next),
        };
        if let Some(link) = link {
            *link = next;
        }
        if let Some(node) = self.nodes.get_mut(usize::from(next)) {
            node.previous = previous;
        }
    }
}

fn edges(rect: IRect) -> Edges {
    [rect.x, rect.y, rect.right(), rect.bottom()]
}

fn key(column: i32, row: i32) -> u32 {
    (row as u32).wrapping_mul(ROW_STEP).wrapping_add(column as u32)
}
