# The peer that the benchmark's paths and walks are measured against.

BENCH_LIBS_recast := -lRecast -lDetour -lDetourCrowd

$(foreach peer,navigation recast,$(BUILD)/bench/bench_$(peer).so): scripts/bench/native/yard.h
