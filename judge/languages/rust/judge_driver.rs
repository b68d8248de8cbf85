// Converts arguments to the types that the compiler infers from the submission's signature, and back to JSON.
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::io::FromRawFd;
use std::time::Instant;

extern "C" {
    fn judge_reply(line: *const u8, size: usize);
    fn _exit(status: i32) -> !;
}

// Runs as an initialiser: after the fork, and instead of any main.
#[macro_export]
macro_rules! judge_serve {
    ($function:path $(, $argument:ident)*) => {
        extern "C" fn judge_run() {
            judge_driver::serve(|input, timer| {
                $(input.next_item(); let $argument = judge_driver::FromJson::read(input);)*
                judge_driver::ToJson::answer(&timer.time(|| $function($($argument),*)))
            })
        }
        #[used]
        #[cfg_attr(target_os = "macos", link_section = "__DATA,__mod_init_func")]
        #[cfg_attr(not(target_os = "macos"), link_section = ".init_array")]
        static JUDGE_RUN: extern "C" fn() = judge_run;
    };
}

fn reply(line: String) {
    unsafe { judge_reply(line.as_ptr(), line.len()) }
}

fn fail(summary: String) -> ! {
    let _ = std::io::stdout().flush();
    reply(format!("{{\"fault\":\"error\",\"summary\":{},\"trace\":\"\"}}\n", summary.json()));
    unsafe { _exit(1) }
}

#[derive(Default)]
pub struct Timer {
    call_ns: u128,
    clock_ns: u128,
}

impl Timer {
    #[inline(never)]
    pub fn time<T>(&mut self, call: impl FnOnce() -> T) -> T {
        let before = Instant::now();
        let start = Instant::now();
        let result = call();
        unsafe { std::ptr::read_volatile(&&result) }; // Keeps the work on this side of the clock.
        *self = Timer { call_ns: start.elapsed().as_nanos(), clock_ns: (start - before).as_nanos() };
        result
    }
}

pub fn serve(call: impl Fn(&mut Input, &mut Timer) -> String) -> ! {
    std::panic::set_hook(Box::new(|panic| fail(panic.to_string().replace('\n', " "))));
    let mut request = unsafe { File::from_raw_fd(5) };
    let mut text = String::new();
    request.read_to_string(&mut text).unwrap();
    for line in text.lines() {
        let (since, mut timer) = (Instant::now(), Timer::default());
        let answer = call(&mut Input(&line[1..]), &mut timer);
        let (ns, clock, aside) = (timer.call_ns, timer.clock_ns, since.elapsed().as_nanos() - timer.call_ns);
        reply(format!("{{{answer},\"ns\":{ns},\"clock\":{clock},\"aside\":{aside}}}\n"));
    }
    let _ = std::io::stdout().flush();
    unsafe { _exit(0) }
}

/// What is left of one line of the judge's compact, all-ASCII JSON.
pub struct Input<'a>(&'a str);

impl<'a> Input<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.0.split_at(length);
        self.0 = rest;
        taken
    }

    fn skip(&mut self, mark: char) -> bool {
        self.0.starts_with(mark) && !self.take(1).is_empty()
    }

    fn refuse<T>(&self) -> ! {
        fail(format!("the signature takes {} where the input has {:.40}", std::any::type_name::<T>(), self.0))
    }

    fn open<T>(&mut self, mark: char) {
        if !self.skip(mark) {
            self.refuse::<T>()
        }
    }

    pub fn next_item(&mut self) -> bool {
        self.skip(',') || !(self.skip(']') || self.skip('}'))
    }
}

pub trait FromJson {
    fn read(input: &mut Input) -> Self;
}

pub trait ToJson {
    fn json(&self) -> String;
    fn answer(&self) -> String {
        format!("\"value\":{}", self.json())
    }
}

macro_rules! words {
    ($($type:ty),*) => {$(
        impl FromJson for $type {
            fn read(input: &mut Input) -> Self {
                let length = input.0.find([',', ']', '}']).unwrap_or(0);
                let word = &input.0[..length];
                let parsed = word.parse().or_else(|_| word.strip_suffix(".0").unwrap_or(word).parse());
                let value = parsed.unwrap_or_else(|_| input.refuse::<Self>());
                input.take(length);
                value
            }
        }
        impl ToJson for $type {
            fn json(&self) -> String {
                format!("{self:?}").replace("inf", "Infinity")
            }
        }
    )*};
}
words!(bool, i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize, f32, f64);

impl FromJson for String {
    fn read(input: &mut Input) -> Self {
        input.open::<Self>('"');
        let mut units = Vec::new();
        while !input.skip('"') {
            units.push(match (input.skip('\\'), input.take(1).as_bytes()[0]) {
                (true, b'u') => u16::from_str_radix(input.take(4), 16).unwrap(),
                (true, b'b') => 8,
                (true, b't') => 9,
                (true, b'n') => 10,
                (true, b'f') => 12,
                (true, b'r') => 13,
                (_, letter) => letter.into(),
            });
        }
        String::from_utf16_lossy(&units)
    }
}

impl FromJson for char {
    fn read(input: &mut Input) -> Self {
        String::read(input).parse().unwrap_or_else(|_| input.refuse::<Self>())
    }
}

impl<T: FromJson> FromJson for Vec<T> {
    fn read(input: &mut Input) -> Self {
        input.open::<Self>('[');
        std::iter::from_fn(|| input.next_item().then(|| T::read(input))).collect()
    }
}

macro_rules! borrowed {
    ($([$($generic:tt)*] $type:ty => $owned:ty),*) => {$(
        impl<$($generic)*> FromJson for $type {
            fn read(input: &mut Input) -> Self {
                let owned: &mut $owned = Box::leak(Box::new(<$owned>::read(input)));
                owned
            }
        }
    )*};
}
borrowed!(
    [] &str => String, [T: FromJson] &[T] => Vec<T>, [T: FromJson] &mut [T] => Vec<T>,
    [T: FromJson] &T => T, [T: FromJson] &mut T => T
);

fn joined(open: char, items: impl Iterator<Item = String>, close: char) -> String {
    format!("{open}{}{close}", items.collect::<Vec<_>>().join(","))
}

macro_rules! maps {
    ($($map:ident),*) => {$(
        impl<T: FromJson> FromJson for $map<String, T> {
            fn read(input: &mut Input) -> Self {
                input.open::<Self>('{');
                let entry = |input: &mut Input| (String::read(input), { input.skip(':'); T::read(input) });
                std::iter::from_fn(|| input.next_item().then(|| entry(input))).collect()
            }
        }
        impl<T: ToJson> ToJson for $map<String, T> {
            fn json(&self) -> String {
                joined('{', self.iter().map(|(key, item)| format!("{}:{}", key.json(), item.json())), '}')
            }
        }
    )*};
}
maps!(HashMap, BTreeMap);

macro_rules! sequences {
    ($($type:ty => $fields:literal),*) => {$(
        impl<T: ToJson> ToJson for $type {
            fn json(&self) -> String {
                joined('[', self.iter().map(T::json), ']')
            }
            fn answer(&self) -> String {
                format!("{}:{}", $fields, self.json())
            }
        }
    )*};
}
sequences!(
    Vec<T> => "\"value\"", VecDeque<T> => "\"value\"",
    HashSet<T> => "\"foreign\":\"set\",\"members\"", BTreeSet<T> => "\"foreign\":\"set\",\"members\""
);

macro_rules! texts {
    ($($type:ty),*) => {$(
        impl ToJson for $type {
            fn json(&self) -> String {
                let units: String = self.to_string().encode_utf16().map(|unit| match unit {
                    32..=126 if unit != 34 && unit != 92 => char::from(unit as u8).to_string(),
                    _ => format!("\\u{unit:04x}"),
                }).collect();
                format!("\"{units}\"")
            }
        }
    )*};
}
texts!(String, &str, char);

impl ToJson for () {
    fn json(&self) -> String {
        "null".into()
    }
}

impl<T: ToJson> ToJson for Option<T> {
    fn json(&self) -> String {
        self.as_ref().map_or("null".into(), T::json)
    }
}

impl<A: ToJson, B: ToJson> ToJson for (A, B) {
    fn json(&self) -> String {
        format!("[{},{}]", self.0.json(), self.1.json())
    }
}
