/* Accounts: allocators whose bytes count in a world's Stats for as long as the world lives.
 *
 * An asset can outlive its world, so it cannot use the world's own allocator. Each file that a
 * world loads gets an account, and the world's list of them is also its list of loaded files. */
#ifndef SG_ASSET_ACCOUNT_H
#define SG_ASSET_ACCOUNT_H

#include "core/store/world.h"

typedef struct sg_account {
    sg_allocator source;             /* with the bytes that are held through the account */
    sg_world *world;                 /* NULL once it is freed */
    struct sg_account *next, **link; /* `link` is what points to this one */
    sg_asset *shareable;             /* what later loads may copy, or NULL; it holds no reference */
    size_t reported;                 /* its bytes at the last sg_take_account_growth */
    bool is_open;
} sg_account;

/* The memory comes from `source`. NULL if there is none. */
sg_account *sg_open_account(sg_world *world, sg_allocator source);

/* Closes the account. It is freed with its last block, or now if it has none. */
void sg_close_account(sg_account *account);

/* Good for as long as the account is open or has a block. */
sg_allocator sg_account_allocator(sg_account *account);

/* How the world's accounts have grown, for pacing a garbage collector. */
typedef struct sg_account_growth {
    size_t recent; /* the bytes that they have gained since the last call */
    size_t total;  /* that they hold */
    size_t lowest; /* total that a call has seen, since one with `restart` */
} sg_account_growth;

sg_account_growth sg_take_account_growth(sg_world *world, bool restart);

/* The newest first; NULL if there is none. */
sg_account *sg_first_account(const sg_world *world);

#endif
