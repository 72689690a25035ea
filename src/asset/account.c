#include "asset/account.h"

typedef struct account {
    sg_service service;
    sg_world *world;     /* NULL once it is freed */
    sg_allocator source; /* with the bytes that are held through the account */
} account;

static void settle(account *self) {
    if (!self->world && self->source.bytes == 0)
        self->source.allocate(self->source.user, self, sizeof *self, 0);
}

static void *allocate(void *user, void *block, size_t old_size, size_t new_size) {
    account *self = user;
    void *result = self->source.allocate(self->source.user, block, old_size, new_size);
    size_t change = result || new_size == 0 ? new_size - old_size : 0;
    self->source.bytes += change;
    if (self->world)
        self->world->allocator.bytes += change;
    settle(self);
    return result;
}

static void leave(sg_world *world, sg_service *service) {
    account *self = (account *)service;
    world->allocator.bytes -= self->source.bytes + sizeof *self;
    self->world = NULL;
    settle(self);
}

bool sg_open_account(sg_world *world, sg_allocator *allocator) {
    sg_service **service = &world->services[SG_SERVICE_ACCOUNT];
    if (!*service) {
        account *made = sg_allocate(&world->allocator, sizeof *made);
        if (!made)
            return false;
        *made = (account){{leave}, world, sg_get_allocator(world)};
        *service = &made->service;
    }
    *allocator = (sg_allocator){allocate, .user = *service};
    return true;
}
