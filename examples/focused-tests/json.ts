// As much JSON as a policy needs. hookhost writes the input, so it is not validated.

/** A string, a list or an object. Any other value is kept as its text. */
export class Value {
  text: string = "";
  keys: string[] = [];
  items: Value[] = [];

  /** Returns an empty value for a key that is absent. */
  get(key: string): Value {
    const index: i32 = this.keys.indexOf(key);
    return index < 0 ? new Value() : this.items[index];
  }
}

class Parser {
  at: i32 = 0;
  constructor(readonly source: string) {}

  next(): string {
    while (this.at < this.source.length && " \t\r\n,:".includes(this.source.charAt(this.at))) this.at++;
    return this.source.charAt(this.at);
  }

  value(): Value {
    const value: Value = new Value();
    const first: string = this.next();
    if (first == "{" || first == "[") {
      for (this.at++; this.next() != (first == "{" ? "}" : "]"); ) {
        if (first == "{") value.keys.push(this.value().text);
        value.items.push(this.value());
      }
      this.at++;
    } else if (first == '"') {
      value.text = this.text();
    } else {
      const start: i32 = this.at;
      while (this.at < this.source.length && !",]}".includes(this.source.charAt(this.at))) this.at++;
      value.text = this.source.substring(start, this.at);
    }
    return value;
  }

  text(): string {
    const parts: string[] = [];
    let start: i32 = ++this.at;
    while (this.source.charCodeAt(this.at) != 0x22) {
      if (this.source.charCodeAt(this.at++) != 0x5c) continue;
      parts.push(this.source.substring(start, this.at - 1));
      const escape: string = this.source.charAt(this.at++);
      if (escape == "u") {
        parts.push(String.fromCharCode(I32.parseInt(this.source.substr(this.at, 4), 16)));
        this.at += 4;
      } else {
        parts.push('"\\/\b\f\n\r\t'.charAt('"\\/bfnrt'.indexOf(escape)));
      }
      start = this.at;
    }
    return parts.join("") + this.source.substring(start, this.at++);
  }
}

export function parse(source: string): Value {
  return new Parser(source).value();
}

export function quote(text: string): string {
  const parts: string[] = [];
  for (let i: i32 = 0; i < text.length; i++) {
    const code: i32 = text.charCodeAt(i);
    parts.push(code < 0x20 || code == 0x22 || code == 0x5c ? "\\u" + code.toString(16).padStart(4, "0") : text.charAt(i));
  }
  return '"' + parts.join("") + '"';
}
