//! The language as WebAssembly: the few calls between a worker and `maze_lang::web`.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use maze_lang::web::{Page, Playground};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
    #[wasm_bindgen(js_namespace = page)]
    fn tell(news: &str);
    #[wasm_bindgen(js_namespace = page)]
    fn save(name: &str, bytes: &[u8]);
}

/// WebAssembly's memory never shrinks, so its size does not tell what is in use.
struct Counted(AtomicUsize);

#[global_allocator]
static MEMORY: Counted = Counted(AtomicUsize::new(0));

// SAFETY: each call is passed on unchanged.
unsafe impl GlobalAlloc for Counted {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let block = unsafe { System.alloc(layout) };
        self.0.fetch_add(if block.is_null() { 0 } else { layout.size() }, Relaxed);
        block
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        self.0.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, old: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let block = unsafe { System.realloc(old, layout, size) };
        self.0.fetch_add(if block.is_null() { 0 } else { size.wrapping_sub(layout.size()) }, Relaxed);
        block
    }
}

#[wasm_bindgen]
pub struct Engine(Playground);

#[wasm_bindgen]
impl Engine {
    pub fn start() -> Engine {
        Engine(Playground::new(Page { now, tell, save, memory_used: || MEMORY.0.load(Relaxed) as u64 }))
    }

    pub fn put(&mut self, name: &str, bytes: Vec<u8>) {
        self.0.put(name, bytes);
    }

    pub fn request(&mut self, kind: &str, request: &str) -> String {
        self.0.request(kind, request)
    }
}

/// For the build, which writes it beside the engines.
#[cfg(feature = "whole")]
#[wasm_bindgen]
pub fn typescript() -> String {
    maze_lang::web::typescript()
}
