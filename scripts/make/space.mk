# The peers that the benchmark's questions about space are measured against.

BENCH_DEPS += debian:libembree-dev debian:libbullet-dev debian:g++
BENCH_LIBS_embree := -lembree3
BENCH_CFLAGS_bullet = $(patsubst -I%,-isystem %,$(call package,--cflags bullet))
BENCH_LIBS_bullet := -lBulletCollision -lLinearMath

$(foreach peer,space embree bullet,$(BUILD)/bench/bench_$(peer).so): scripts/bench/native/field.h
