use criterion::measurement::WallTime;
use criterion::*;
use std::io::Write;
use std::time::Duration;

// A group's own times beat the flags, and keep the trials short.
fn brief<'a>(c: &'a mut Criterion, name: &str) -> BenchmarkGroup<'a, WallTime> {
    let mut group = c.benchmark_group(name);
    group.warm_up_time(Duration::from_millis(2));
    group.measurement_time(Duration::from_millis(5));
    group
}

// Stated times are the same on any machine, so they show which benchmark a trial has run.
fn takes(b: &mut Bencher, micros: u64) {
    b.iter_custom(|calls| {
        for call in 0..calls {
            black_box(call);
        }
        Duration::from_micros(calls * micros)
    })
}

fn all(c: &mut Criterion) {
    let mut group = brief(c, "g");
    group.bench_function("a (b) [c]+ {1} <\"é\"> ^$|\\*?.", |b| takes(b, 1));
    group.bench_function("twin", |b| takes(b, 2));
    group.bench_function("work", |b| takes(b, demo::micros()));
    group.bench_function("batched", |b| {
        b.iter_batched(|| vec![3, 1, 2], |mut v| v.sort(), BatchSize::SmallInput)
    });
    group.bench_function("layout", |b| {
        let distance = (all as *const () as isize) - (takes as *const () as isize);
        let path = std::env::var("LAYOUTS").unwrap() + &demo::micros().to_string();
        let file = std::fs::OpenOptions::new().append(true).create(true).open(path);
        writeln!(file.unwrap(), "{}", distance).unwrap();
        // Cargo runs a benchmark in its package's folder, and with its variables.
        assert!(std::path::Path::new("benches/main.rs").exists());
        assert!(std::path::Path::new(env!("CARGO_BIN_EXE_my-tool")).exists());
        assert_eq!(std::env::var("CARGO_PKG_NAME").unwrap(), "demo");
        takes(b, 1)
    });
    group.throughput(Throughput::Bytes(1000));
    for micros in [4, 5] {
        let id = BenchmarkId::new("x".repeat(110), micros);
        group.bench_with_input(id, &micros, |b, micros| takes(b, *micros));
    }
    if demo::micros() > 10 {
        group.bench_function("work/new", |b| takes(b, 1));
        group.bench_function("panics", |_| panic!("bad index"));
        group.bench_function("hangs", |_| std::thread::sleep(Duration::from_secs(600)));
    }
    group.finish();
    brief(c, "g").bench_function("twin", |b| takes(b, 3));
    if demo::micros() <= 10 {
        c.bench_function("gone", |b| takes(b, 6));
    }
}

criterion_group!(benches, all);
criterion_main!(benches);
