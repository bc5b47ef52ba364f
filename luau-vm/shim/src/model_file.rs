//! Reads Roblox's model and place files, binary or XML, through rbx-dom.
//!
//! The result is a run of MessagePack values, with parents before their children. Each Instance has its class, its
//! name, the number of its parent (from 1, or 0 at the top level), and a map of the properties that differ from the
//! class's defaults. Values are as in Rojo's JSON, except that a reference is the number of an Instance.

use std::collections::{BTreeMap, HashMap};
use std::error::Error;
use std::sync::{Once, mpsc};
use std::{panic, thread};

use rbx_dom_weak::types::{Attributes, Ref, Variant};
use rbx_dom_weak::{Instance, WeakDom};
use serde::{Serialize, Serializer};

use crate::allocator;

const THREAD_NAME: &str = "model file";
const MAX_XML_ITEMS: usize = 250_000;

/// The XML reader recurses for each level of Items, and any Item could be a level.
const STACK_FOR_EACH_ITEM: usize = 4096;

pub fn read(file: Vec<u8>) -> Result<Vec<u8>, String> {
    let is_binary = file.starts_with(b"<roblox!");
    let items = if is_binary { 0 } else { file.windows(4).filter(|text| text == b"Item").count() };
    if items > 2 * MAX_XML_ITEMS {
        return Err(format!("it has more than {MAX_XML_ITEMS} Instances, which is the limit for XML"));
    }
    keep_panics_quiet();
    let (sender, receiver) = mpsc::channel();
    let work = move || {
        let refusal = sender.clone();
        allocator::stop_at_absurd_request(move || drop(refusal.send(Err("it claims an impossible size".into()))));
        let outcome = panic::catch_unwind(|| convert(&file, is_binary).map_err(|error| error.to_string()));
        drop(sender.send(outcome.unwrap_or_else(|_| Err("its parts do not fit together".into()))));
    };
    let stack = (2 << 20) + items * STACK_FOR_EACH_ITEM;
    thread::Builder::new().name(THREAD_NAME.into()).stack_size(stack).spawn(work).map_err(|error| error.to_string())?;
    receiver.recv().map_err(|error| error.to_string())?
}

/// The binary reader panics at some kinds of damage, which is then an ordinary error.
fn keep_panics_quiet() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if thread::current().name() != Some(THREAD_NAME) {
                usual(info);
            }
        }));
    });
}

fn convert(file: &[u8], is_binary: bool) -> Result<Vec<u8>, Box<dyn Error>> {
    let dom = if is_binary {
        rbx_binary::from_reader(file)?
    } else {
        rbx_xml::from_reader_default(file.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(file))?
    };
    let instances = in_order(&dom);
    let numbers: HashMap<Ref, usize> = instances.iter().map(|instance| instance.referent()).zip(1..).collect();
    let classes = &rbx_reflection_database::get_bundled().classes;
    let mut output = Vec::new();
    let mut writer = rmp_serde::Serializer::new(&mut output).with_struct_map().with_human_readable();
    for instance in instances {
        let defaults = classes.get(instance.class.as_str()).map(|class| &class.default_properties);
        let properties: BTreeMap<&str, Saved> = instance
            .properties
            .iter()
            .filter(|(name, value)| defaults.and_then(|all| all.get(name.as_str())) != Some(value))
            .map(|(name, value)| (name.as_str(), Saved { value, numbers: &numbers }))
            .collect();
        let parent = numbers.get(&instance.parent()).unwrap_or(&0);
        (instance.class.as_str(), &instance.name, parent, properties).serialize(&mut writer)?;
    }
    Ok(output)
}

fn in_order(dom: &WeakDom) -> Vec<&Instance> {
    let mut instances = Vec::new();
    let mut waiting: Vec<Ref> = dom.root().children().iter().rev().copied().collect();
    while let Some(instance) = waiting.pop().and_then(|referent| dom.get_by_ref(referent)) {
        instances.push(instance);
        waiting.extend(instance.children().iter().rev());
    }
    instances
}

struct Saved<'a> {
    value: &'a Variant,
    numbers: &'a HashMap<Ref, usize>,
}

impl Serialize for Saved<'_> {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        match self.value {
            Variant::Ref(target) => writer.collect_map([("Ref", self.numbers.get(target).unwrap_or(&0))]),
            Variant::Attributes(attributes) => with_text(attributes).serialize(writer),
            // Terrain, meshes and the like are most of a file, and no script can read them.
            Variant::BinaryString(_)
            | Variant::SharedString(_)
            | Variant::NetAssetRef(_)
            | Variant::MaterialColors(_)
            | Variant::SecurityCapabilities(_)
            | Variant::UniqueId(_) => writer.collect_map([("Unread", true)]),
            other => other.serialize(writer),
        }
    }
}

/// rbx-dom takes the string of an attribute for bytes, which it would write in Base64.
fn with_text(attributes: &Attributes) -> BTreeMap<&String, Variant> {
    let readable = |value: &Variant| match value {
        Variant::BinaryString(bytes) => Variant::String(String::from_utf8_lossy(bytes.as_ref()).into_owned()),
        other => other.clone(),
    };
    attributes.iter().map(|(name, value)| (name, readable(value))).collect()
}
