/// Reports a problem that appears only during a search, such as a damaged tablebase file.
pub type Warn = fn(&str);
