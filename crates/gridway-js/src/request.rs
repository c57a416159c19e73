//! The JavaScript side of one call; `web/package/src/request.ts` implements it.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    pub type Request;

    /// The arguments, as one JSON object. Arrays and files stand in it as indices.
    #[wasm_bindgen(method)]
    pub fn json(this: &Request) -> String;

    /// The array or file with this index.
    #[wasm_bindgen(method)]
    pub fn attachment(this: &Request, index: u32) -> Vec<u8>;

    /// Adds a part to the answer. `form` is JSON that says what the bytes are.
    #[wasm_bindgen(method)]
    pub fn output(this: &Request, name: &str, form: &str, bytes: &[u8]);

    #[wasm_bindgen(method)]
    pub fn note(this: &Request, text: &str);

    /// Runs the solution that is being checked, and says as JSON what it did.
    #[wasm_bindgen(method)]
    pub fn solve(this: &Request, input: &str) -> String;
}
