//! Writes the JSON that the `capture` command reads.

pub trait Json {
    fn json(&self) -> String;
}

#[derive(Default)]
pub struct Object(Vec<String>);

impl Object {
    pub fn new() -> Self {
        Object::default()
    }

    pub fn with(mut self, key: &str, value: impl Json) -> Self {
        self.0.push(format!("{}:{}", key.json(), value.json()));
        self
    }
}

impl Json for Object {
    fn json(&self) -> String {
        format!("{{{}}}", self.0.join(","))
    }
}

impl Json for str {
    fn json(&self) -> String {
        let mut text = String::from('"');
        for character in self.chars() {
            match character {
                '"' | '\\' | '\0'..' ' => text += &format!("\\u{:04x}", character as u32),
                _ => text.push(character),
            }
        }
        text + "\""
    }
}

impl Json for String {
    fn json(&self) -> String {
        self.as_str().json()
    }
}

impl<T: Json> Json for [T] {
    fn json(&self) -> String {
        format!("[{}]", Vec::from_iter(self.iter().map(T::json)).join(","))
    }
}

impl<T: Json> Json for Vec<T> {
    fn json(&self) -> String {
        self.as_slice().json()
    }
}

impl<T: Json + ?Sized> Json for &T {
    fn json(&self) -> String {
        T::json(self)
    }
}

macro_rules! as_displayed {
    ($($type:ty),*) => {
        $(impl Json for $type {
            fn json(&self) -> String {
                self.to_string()
            }
        })*
    };
}

as_displayed!(bool, u8, i32, u32, u64, usize);
