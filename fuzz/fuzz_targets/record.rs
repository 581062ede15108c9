//! A record, read as JSON, `.psq` and `.sgf`. Whatever is read must survive being saved in each format.

#![no_main]

use nmoku::record::{Format, Record, Variation};

const FORMATS: [Format; 3] = [Format::Json, Format::Psq, Format::Sgf];

fn moves_in(variations: &[Variation]) -> usize {
    variations.iter().map(|line| line.moves().len() + moves_in(line.variations())).sum()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let records = FORMATS.into_iter().filter_map(|format| Record::from_bytes(bytes, format).ok());
    for record in records.filter(|record| nmoku_fuzz::is_small(record.position().rules())) {
        for format in FORMATS {
            let Ok(text) = record.to_text(format) else { continue };
            let again = Record::from_bytes(text.as_bytes(), format).unwrap();
            assert_eq!(again.position(), record.position());
            assert!(again.position().moves().eq(record.position().moves()));
            let winner = |record: &Record| record.ending()?.winner(record.position().rules());
            assert_eq!((winner(&again), again.warnings()), (winner(&record), &[][..]));
            if format != Format::Psq {
                assert_eq!(moves_in(again.variations()), moves_in(record.variations()));
            }
        }
    }
});
