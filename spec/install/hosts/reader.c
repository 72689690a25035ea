/* Prints what the library has to say of a glTF file. */
#include <stdio.h>

#include <scenegraph.h>

int main(int count, char **words) {
    char message[512] = "";
    sg_asset *asset = NULL;
    if (count != 2)
        return 1;
    if (sg_asset_read(words[1], NULL, &asset, message, sizeof message) == SG_OK)
        sg_asset_release(asset);
    puts(message);
    return 0;
}
