# The peer that the benchmark's characters are measured against. space.mk has its package.

BENCH_CFLAGS_bullet_walkers = $(BENCH_CFLAGS_bullet)
BENCH_LIBS_bullet_walkers := -lBulletDynamics -lBulletCollision -lLinearMath

$(foreach peer,walkers bullet_walkers,$(BUILD)/bench/bench_$(peer).so): scripts/bench/native/walkers.h
