# The libraries and shared headers of the benchmark's peers in C and C++. bench.mk builds them.

BENCH_DEPS += debian:libembree-dev debian:libbullet-dev debian:g++
peer_modules = $(patsubst %,$(BUILD)/bench/bench_%.so,$1)

# Rays and overlaps.
BENCH_LIBS_embree := -lembree3
BENCH_CFLAGS_bullet = $(patsubst -I%,-isystem %,$(call package,--cflags bullet))
BENCH_LIBS_bullet := -lBulletCollision -lLinearMath
$(call peer_modules,space embree bullet): scripts/bench/native/field.h

# Characters.
BENCH_CFLAGS_bullet_walkers = $(BENCH_CFLAGS_bullet)
BENCH_LIBS_bullet_walkers := -lBulletDynamics -lBulletCollision -lLinearMath
$(call peer_modules,walkers bullet_walkers): scripts/bench/native/walkers.h

# Paths and walks.
BENCH_LIBS_recast := -lRecast -lDetour -lDetourCrowd
$(call peer_modules,navigation recast): scripts/bench/native/yard.h
