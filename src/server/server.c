#include "server/server.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include <arpa/inet.h>
#include <microhttpd.h>
#include <netinet/in.h>

#include "platform/random.h"

enum { MOST_CONNECTIONS = 64, IDLE_SECONDS = 15, LONGEST_HOST = 32 };

/* A request is accepted, read and answered in separate rounds. */
enum { ROUNDS = 3 };

/* The token is in the page's address, which must not leak; nor may another page frame ours. */
static const char *const HEADERS[][2] = {
    {"Cache-Control", "no-store"},
    {"Referrer-Policy", "no-referrer"},
    {"X-Content-Type-Options", "nosniff"},
    {"Content-Security-Policy", "frame-ancestors 'none'"},
};

static const char *header(struct MHD_Connection *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

/* Any other name may be one that a stranger's DNS has pointed at this machine. */
static bool names_server(const sgv_server *server, const char *scheme, const char *text) {
    static const char *const NAMES[] = {"127.0.0.1", "localhost"};
    for (size_t i = 0; text && i < sizeof NAMES / sizeof *NAMES; i++) {
        char own[LONGEST_HOST];
        (void)snprintf(own, sizeof own, "%s%s:%u", scheme, NAMES[i], server->port);
        if (strcasecmp(text, own) == 0)
            return true;
    }
    return false;
}

/* What follows the token, or NULL. It takes as long wherever a guess goes wrong. */
static const char *past_token(const sgv_server *server, const char *url) {
    if (strlen(url) < SGV_TOKEN_LENGTH + 2)
        return NULL;
    int difference = (url[0] ^ '/') | (url[SGV_TOKEN_LENGTH + 1] ^ '/');
    for (size_t i = 0; i < SGV_TOKEN_LENGTH; i++)
        difference |= url[i + 1] ^ server->token[i];
    return difference == 0 ? url + SGV_TOKEN_LENGTH + 2 : NULL;
}

static sgv_reply refusal(unsigned status, const char *words) {
    return (sgv_reply){status, "text/plain", words, strlen(words)};
}

/* Its status is 0 for a request that the handler may see. */
static sgv_reply screen(const sgv_server *server, struct MHD_Connection *connection,
                        const char *method, const char *url) {
    const char *origin = header(connection, MHD_HTTP_HEADER_ORIGIN);
    const char *length = header(connection, MHD_HTTP_HEADER_CONTENT_LENGTH);
    if (!names_server(server, "", header(connection, MHD_HTTP_HEADER_HOST)) ||
        (origin && !names_server(server, "http://", origin)) || !past_token(server, url))
        return refusal(MHD_HTTP_FORBIDDEN, "Open the address that the command printed.\n");
    if (strcmp(method, MHD_HTTP_METHOD_GET) != 0 && strcmp(method, MHD_HTTP_METHOD_POST) != 0)
        return refusal(MHD_HTTP_METHOD_NOT_ALLOWED, "Only GET and POST are served.\n");
    if ((length && strcmp(length, "0") != 0) ||
        header(connection, MHD_HTTP_HEADER_TRANSFER_ENCODING))
        return refusal(MHD_HTTP_BAD_REQUEST, "A request has no body.\n");
    return (sgv_reply){0};
}

static enum MHD_Result send_reply(struct MHD_Connection *connection, sgv_reply reply) {
    struct MHD_Response *response =
        MHD_create_response_from_buffer(reply.size, (void *)reply.body, MHD_RESPMEM_MUST_COPY);
    if (!response)
        return MHD_NO;
    bool ok = MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, reply.type);
    for (size_t i = 0; ok && i < sizeof HEADERS / sizeof *HEADERS; i++)
        ok = MHD_add_response_header(response, HEADERS[i][0], HEADERS[i][1]);
    ok = ok && MHD_queue_response(connection, reply.status, response);
    MHD_destroy_response(response);
    return ok ? MHD_YES : MHD_NO;
}

/* Called when the headers are in, and again when the request is whole. A reply to the first call
 * ends the connection. */
static enum MHD_Result on_request(void *user, struct MHD_Connection *connection, const char *url,
                                  const char *method, const char *version, const char *upload,
                                  size_t *upload_size, /* NOLINT(readability-non-const-parameter) */
                                  void **screened) {
    (void)version, (void)upload, (void)upload_size;
    sgv_server *server = user;
    if (*screened)
        return send_reply(connection,
                          server->handler(server->user, method, past_token(server, url)));
    sgv_reply refused = screen(server, connection, method, url);
    if (refused.status)
        return send_reply(connection, refused);
    *screened = server;
    return MHD_YES;
}

const char *sgv_start(sgv_server *server) {
    *server = (sgv_server){0};
    unsigned char secret[SGV_TOKEN_LENGTH];
    if (!sg_random_bytes(secret, sizeof secret))
        return "the system has no random numbers for a token";
    for (size_t i = 0; i < SGV_TOKEN_LENGTH; i++)
        server->token[i] = "0123456789abcdef"[secret[i] % 16];

    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    server->daemon =
        MHD_start_daemon(MHD_USE_AUTO, 0, NULL, NULL, on_request, server, MHD_OPTION_SOCK_ADDR,
                         &address, MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS,
                         MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    const union MHD_DaemonInfo *info =
        server->daemon ? MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_BIND_PORT) : NULL;
    if (!info) {
        sgv_stop(server);
        return "cannot listen on 127.0.0.1";
    }
    server->port = info->port;
    return NULL;
}

void sgv_serve(sgv_server *server, sgv_handler *handler, void *user) {
    server->handler = handler;
    server->user = user;
    for (int round = 0; round < ROUNDS; round++)
        (void)MHD_run(server->daemon);
    server->handler = NULL;
}

void sgv_stop(sgv_server *server) {
    if (server->daemon)
        MHD_stop_daemon(server->daemon);
    server->daemon = NULL;
}
