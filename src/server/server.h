/* The live viewer's HTTP server, over libmicrohttpd. It is private to the command.
 *
 * It listens on 127.0.0.1 alone, on a port that the system picks. A request reaches the handler
 * only if it is a GET or a POST without a body, its Host (and its Origin, if it has one) is this
 * server, and its path begins with the token. It has no thread, and sgv_serve never waits: what a
 * slow client has not taken stays with the library, until the client is dropped for being idle. */
#ifndef SGV_SERVER_H
#define SGV_SERVER_H

#include <stdbool.h>
#include <stddef.h>

enum { SGV_TOKEN_LENGTH = 32 };

typedef struct sgv_reply {
    unsigned status;
    const char *type;
    const char *body; /* copied before the handler is next called, or sgv_serve returns */
    size_t size;
} sgv_reply;

/* `path` is what follows "/TOKEN/". */
typedef sgv_reply sgv_handler(void *user, const char *method, const char *path);

/* It must stay where it is while it runs. */
typedef struct sgv_server {
    struct MHD_Daemon *daemon; /* NULL unless it runs */
    unsigned port;
    char token[SGV_TOKEN_LENGTH + 1];
    sgv_handler *handler; /* set during sgv_serve alone */
    void *user;
} sgv_server;

/* Returns NULL, or why it could not start. */
const char *sgv_start(sgv_server *server);

/* Accepts, reads, answers and writes what can be without waiting. */
void sgv_serve(sgv_server *server, sgv_handler *handler, void *user);

void sgv_stop(sgv_server *server);

#endif
