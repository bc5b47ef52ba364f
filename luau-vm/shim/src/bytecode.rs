//! Reads from bytecode what decides whether an optimisation is safe and worth its cost.

const VERSION: u8 = 14;

/// Using one of these as a value, rather than reading a field of it, can end in a write to a global
/// or a library.
const ESCAPE_ROUTES: [&str; 14] = [
    "_G",
    "getfenv",
    "setfenv",
    "loadstring",
    "bit32",
    "buffer",
    "coroutine",
    "debug",
    "math",
    "os",
    "string",
    "table",
    "utf8",
    "vector",
];

const GETGLOBAL: u8 = 7;
const SETGLOBAL: u8 = 8;
const LOOP_EDGES: [u8; 4] = [24, 57, 58, 67];

#[derive(Clone, Copy)]
pub struct Traits {
    pub touches_globals: bool,
    pub has_loops: bool,
}

/// What is assumed of bytecode that this reader cannot follow.
pub const UNKNOWN: Traits = Traits { touches_globals: true, has_loops: false };

pub fn scan(bytecode: &[u8]) -> Traits {
    Reader(bytecode).module().unwrap_or(UNKNOWN)
}

fn has_aux_word(opcode: u8) -> bool {
    matches!(opcode, 7 | 8 | 12 | 15 | 16 | 20 | 27..=32 | 53 | 55 | 58 | 60 | 66 | 74 | 75 | 77..=80 | 83..=88 | 90 | 91 | 93 | 94)
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    fn varint(&mut self) -> Option<usize> {
        let mut value = 0;
        for shift in (0..35).step_by(7) {
            let byte = self.byte()?;
            value |= usize::from(byte & 127) << shift;
            if byte < 128 {
                return Some(value);
            }
        }
        None
    }

    fn sized(&mut self, unit: usize) -> Option<&'a [u8]> {
        let count = self.varint()?;
        self.take(count * unit)
    }

    fn module(&mut self) -> Option<Traits> {
        if self.take(2)? != [VERSION, 3] {
            return None;
        }
        // String references count from 1.
        let mut is_route = vec![false];
        for _ in 0..self.varint()? {
            let text = self.sized(1)?;
            is_route.push(ESCAPE_ROUTES.iter().any(|route| route.as_bytes() == text));
        }
        while self.byte()? != 0 {
            self.varint()?;
        }
        let mut traits = Traits { touches_globals: false, has_loops: false };
        for _ in 0..self.varint()? {
            Reader(self.sized(1)?).function(&is_route, &mut traits)?;
        }
        Some(traits)
    }

    fn function(&mut self, is_route: &[bool], traits: &mut Traits) -> Option<()> {
        self.take(5)?;
        self.sized(1)?;
        let mut opcodes = self.sized(4)?.iter().step_by(4).copied();
        while let Some(opcode) = opcodes.next() {
            traits.touches_globals |= opcode == GETGLOBAL || opcode == SETGLOBAL;
            traits.has_loops |= LOOP_EDGES.contains(&opcode);
            if has_aux_word(opcode) {
                opcodes.next();
            }
        }
        let mut constant_is_route = Vec::new();
        for _ in 0..self.varint()? {
            let mut route = false;
            match self.byte()? {
                0 => {}
                1 => _ = self.take(1)?,
                2 => _ = self.take(8)?,
                3 => route = *is_route.get(self.varint()?)?,
                4 => {
                    let import = u32::from_le_bytes(self.take(4)?.try_into().ok()?);
                    let (depth, first) = (import >> 30, (import >> 20) & 1023);
                    traits.touches_globals |= depth == 1 && *constant_is_route.get(first as usize)?;
                }
                kind @ (5 | 8) => {
                    for _ in 0..self.varint()? {
                        self.varint()?;
                        self.take(if kind == 8 { 4 } else { 0 })?;
                    }
                }
                6 => _ = self.varint()?,
                7 => _ = self.take(16)?,
                11 => _ = self.take(32)?,
                _ => return None,
            }
            constant_is_route.push(route);
        }
        Some(())
    }
}
