//! Feeds arbitrary bytes straight to one reader. `FUZZ_READER` names it; without that, the first byte picks one.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| gridtally::fuzzing::read(data));
