#include "asset/account.h"

typedef struct account_list {
    sg_service service;
    sg_account *first;
    size_t lowest_total;
} account_list;

static void leave_world(sg_account *account) {
    if (!account->world)
        return;
    account->world->allocator.bytes -= account->source.bytes + sizeof *account;
    account->world = NULL;
    *account->link = account->next;
    if (account->next)
        account->next->link = account->link;
}

static void free_if_unused(sg_account *account) {
    if (account->is_open || account->source.bytes > 0)
        return;
    leave_world(account);
    account->source.allocate(account->source.user, account, sizeof *account, 0);
}

static void *allocate(void *user, void *block, size_t old_size, size_t new_size) {
    sg_account *account = user;
    void *result = account->source.allocate(account->source.user, block, old_size, new_size);
    size_t change = result || new_size == 0 ? new_size - old_size : 0;
    account->source.bytes += change;
    if (account->world)
        account->world->allocator.bytes += change;
    free_if_unused(account);
    return result;
}

static void release_list(sg_world *world, void *service) {
    (void)world;
    account_list *list = service;
    while (list->first)
        leave_world(list->first);
}

sg_account *sg_open_account(sg_world *world, sg_allocator source) {
    account_list *list = sg_open_service(world, SG_SERVICE_ACCOUNT, sizeof *list, release_list);
    if (!list)
        return NULL;
    sg_account *account = source.allocate(source.user, NULL, 0, sizeof *account);
    if (!account)
        return NULL;
    source.bytes = 0;
    world->allocator.bytes += sizeof *account;
    *account = (sg_account){source, world, list->first, &list->first, .is_open = true};
    if (list->first)
        list->first->link = &account->next;
    list->first = account;
    return account;
}

void sg_close_account(sg_account *account) {
    account->is_open = false;
    free_if_unused(account);
}

sg_allocator sg_account_allocator(sg_account *account) {
    return (sg_allocator){allocate, .user = account};
}

sg_account *sg_first_account(const sg_world *world) {
    const account_list *list = (const account_list *)world->services[SG_SERVICE_ACCOUNT];
    return list ? list->first : NULL;
}

sg_account_growth sg_take_account_growth(sg_world *world, bool restart) {
    account_list *list = (account_list *)world->services[SG_SERVICE_ACCOUNT];
    sg_account_growth growth = {0};
    if (!list)
        return growth;
    for (sg_account *account = list->first; account; account = account->next) {
        size_t bytes = account->source.bytes;
        growth.recent += bytes > account->reported ? bytes - account->reported : 0;
        growth.total += bytes;
        account->reported = bytes;
    }
    if (restart || growth.total < list->lowest_total)
        list->lowest_total = growth.total;
    growth.lowest = list->lowest_total;
    return growth;
}
