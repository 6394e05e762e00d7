//! A hashed grid that finds the boxes near a rectangle. It follows each move, so it is never stale.

use alloc::boxed::Box;
use core::hint::select_unpredictable as select;

use crate::math::IRect;
use crate::memory;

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
    /// The box that the game may be moving, whose place is therefore unknown.
    pub lent: Option<u16>,
    /// By link. The first stands in for an empty list.
    nodes: Box<[Node]>,
    /// The first box of each bucket. Their number is a power of two.
    heads: Box<[Link]>,
    /// The furthest that a box in the grid has ever reached from its first pixel.
    reach: i32,
}

/// A search under way.
#[derive(Default)]
pub(super) struct Search {
    pub area: IRect,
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
    /// 0 until the search has begun.
    columns: u32,
    cells_left: u32,
}

impl Search {
    pub fn new(area: IRect) -> Self {
        Self { area, ..Self::default() }
    }
}

impl Index {
    pub fn new(capacity: usize) -> Self {
        let buckets = (capacity * BUCKETS_PER_BOX).next_power_of_two();
        let hidden = Node { edges: [i32::MAX; 4], ..Node::default() };
        Self { nodes: memory::from_fn(capacity + 1, |_| hidden), heads: memory::zeroed(buckets), reach: 0, lent: None }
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

    fn begin(&self, search: &mut Search) {
        let [left, top, right, bottom] = edges(search.area);
        let (x, y) = (left.saturating_sub(self.reach) >> CELL_BITS, top.saturating_sub(self.reach) >> CELL_BITS);
        let count = |first: i32, end: i32| ((end.wrapping_sub(1) >> CELL_BITS) - first + 1) as u32;
        let (columns, buckets) = (count(x, right), self.heads.len() as u32);
        (search.cell, search.row) = (LARGE_LIST, key(x, y));
        (search.link, search.compared, search.columns, search.cells_left) =
            match columns.saturating_mul(count(y, bottom)) {
                _ if search.area.is_empty() => (0, 0, 1, 0),
                cells if cells < buckets => (self.head(LARGE_LIST), u32::MAX, columns, cells),
                _ => (0, 0, buckets, buckets),
            };
    }

    /// The number of the next box that overlaps the search's area.
    #[inline(always)]
    pub fn next(&self, search: &mut Search) -> Option<u16> {
        if search.columns == 0 {
            self.begin(search);
        }
        if search.found == 0 && (search.link != 0 || search.cells_left != 0) {
            self.find_more(search);
        }
        let link = search.found as Link;
        search.found >>= Link::BITS;
        link.checked_sub(1)
    }

    /// Where a list ends and which box overlaps are close to random, so neither is a branch.
    fn find_more(&self, search: &mut Search) {
        let [left, top, right, bottom] = edges(search.area);
        let Search { mut found, mut cell, mut link, mut row, mut column, mut cells_left, .. } = *search;
        while found >> (u64::BITS - Link::BITS) == 0 && u32::from(link) | cells_left != 0 {
            let (ended, next_cell) = (link == 0, row.wrapping_add(column) | CELL);
            link = select(ended, self.head(next_cell), link);
            cell = select(ended, next_cell, cell);
            cells_left -= u32::from(ended);
            column += u32::from(ended);
            row = select(column == search.columns, row.wrapping_add(ROW_STEP), row);
            column = select(column == search.columns, 0, column);
            let Some(node) = self.nodes.get(usize::from(link)) else { break };
            // Each term is negative for a box that is wanted, so the sign of them all is a mask.
            let below = |low: i32, high: i32| i64::from(low) - i64::from(high);
            let [x, y, end_x, end_y] = node.edges;
            let in_cell = i64::from((node.cell ^ cell) & search.compared) - 1;
            let signs = below(x, right) & below(left, end_x) & below(y, bottom) & below(top, end_y) & in_cell;
            let wanted = (signs >> 63) as u32;
            found = found << (Link::BITS & wanted) | u64::from(u32::from(link) & wanted);
            link = node.next;
        }
        (search.found, search.cell, search.link) = (found, cell, link);
        (search.row, search.column, search.cells_left) = (row, column, cells_left);
    }

    fn bucket(&self, cell: u32) -> usize {
        cell as usize & self.heads.len().wrapping_sub(1)
    }

    fn head(&self, cell: u32) -> Link {
        self.heads.get(self.bucket(cell)).copied().unwrap_or(0)
    }

    /// Makes `next` follow `previous` in the list of `cell`.
    fn join(&mut self, cell: u32, previous: Link, next: Link) {
        let bucket = self.bucket(cell);
        let link = match previous {
            0 => self.heads.get_mut(bucket),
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
