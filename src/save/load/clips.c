/* Finding a saved model's clips again, with those that AddClips had given it from other files, its
 * lenders. Records number the model's own clips first, and then each lender's in turn. A name is
 * looked for only in the file that it came from, since many files use the same names. */
#include "save/load/opening.h"

static sg_item names_in(sg_item entry) {
    return sg_member(entry, sg_match_keys[SG_MATCH_CLIPS]);
}

static sg_cursor lenders_of(const sg_model_file *file) {
    return sg_enter(sg_member(file->entry, "lenders"));
}

/* The names of those of a file's clips that have numbers. */
static sg_item numbered_names(sg_item entry) {
    return sg_is_true(sg_member(entry, "absent")) ? (sg_item){0} : names_in(entry);
}

sg_text sg_saved_clip_name(const sg_model_file *file, uint32_t clip) {
    sg_cursor lenders = lenders_of(file);
    for (sg_item entry = file->entry; entry.at; entry = sg_take(&lenders))
        for (sg_cursor names = sg_enter(numbered_names(entry)); sg_has_more(&names); clip--) {
            sg_item name = sg_take(&names);
            if (clip == 0)
                return sg_string_of(name);
        }
    return sg_text_of("");
}

/* The clips that `matches` gives are numbered from `first` in the model. */
static bool add_events(const sg_opening *o, const sg_model_file *file, sg_item entry,
                       const sg_matches *matches, uint32_t first) {
    for (sg_cursor events = sg_enter(sg_member(entry, "events")); sg_has_more(&events);) {
        sg_item event = sg_take(&events);
        uint32_t clip = sg_matched(matches, (uint64_t)sg_integer_of(sg_member(event, "clip")));
        double time = sg_number_of(sg_member(event, "time"));
        sg_text name = sg_string_of(sg_member(event, "name"));
        if (!(time >= 0))
            return SG_REFUSE(&o->place, "an event's time must not be negative");
        if (clip != SG_NO_INDEX &&
            !sgf_check_memory(o->place.report, sg_add_saved_event(file->asset, first + clip, time,
                                                                  name.text, name.length)))
            return false;
    }
    return true;
}

static bool remember_lender(const sg_opening *o, sg_asset *model, sg_item entry,
                            const sg_location *where) {
    sg_clips *clips = &model->clips;
    if (!sgf_check_memory(o->place.report, SG_RESIZE(&model->arena.allocator, clips->absent_lenders,
                                                     clips->absent_lender_count + 1)))
        return false;
    sg_asset *stand_in = sg_make_stand_in(o, entry, where, "");
    if (stand_in)
        clips->absent_lenders[clips->absent_lender_count++] =
            (sg_absent_lender){stand_in, clips->count};
    return stand_in != NULL;
}

bool sg_remember_lenders(const sg_opening *o, const sg_model_file *file) {
    for (sg_cursor lenders = lenders_of(file); sg_has_more(&lenders);) {
        sg_item entry = sg_take(&lenders);
        sg_location where;
        if (!sg_locate(o, entry, (sg_item){0}, &where) ||
            !remember_lender(o, file->asset, entry, &where))
            return false;
    }
    return true;
}

static bool match(const sg_opening *o, const sg_asset *asset, sg_item entry, sg_matches *matches) {
    return sgf_check_memory(o->place.report, sg_match(matches, asset, SG_MATCH_CLIPS,
                                                      names_in(entry), &o->files->arena));
}

/* `matches` gets where the lender's clips are now, counted from `first`. It stays empty if they
 * cannot be added. */
static bool add_lender(const sg_opening *o, const sg_model_file *file, sg_item entry,
                       sg_matches *matches, uint32_t *first) {
    sg_location where;
    sgf_report cause = {SG_OK, ""};
    if (!sg_locate(o, entry, (sg_item){0}, &where))
        return false;
    sg_asset *lender = sg_open_located(o, entry, &where, &cause);
    bool added = lender && sgf_check(&cause, NULL, sg_add_clips(file->asset, lender, first)) &&
                 *first < file->asset->clips.count;
    bool matched = added && match(o, lender, entry, matches);
    sg_asset_release(lender);
    if (added)
        return matched && add_events(o, file, entry, matches, *first);
    return sgf_check_memory(o->place.report, cause.status != SG_ERROR_MEMORY) &&
           remember_lender(o, file->asset, entry, &where) &&
           sg_note(o->asset, o->place.report, SG_PROBLEM_NOTE,
                   "%.200s: %.250s (the clips that were added from it are left out)", where.name,
                   cause.message[0] ? cause.message : "it has no clips");
}

/* Adds the matches of one file's clips to those of the model, which has room for them. */
static void append(sg_matches *all, sg_item entry, const sg_matches *matches, uint32_t first) {
    for (uint32_t i = 0, count = sg_count_of(numbered_names(entry)); i < count; i++) {
        uint32_t clip = sg_matched(matches, i);
        all->indices[all->count++] = clip == SG_NO_INDEX ? SG_NO_INDEX : first + clip;
    }
}

bool sg_match_clips(const sg_opening *o, sg_model_file *file, bool has_additions) {
    size_t count = sg_count_of(names_in(file->entry));
    for (sg_cursor lenders = lenders_of(file); sg_has_more(&lenders);)
        count += sg_count_of(names_in(sg_take(&lenders)));
    sg_matches all = {.indices =
                          sgf_allocate(&o->files->arena, count, sizeof(uint32_t), o->place.report)};
    if (!all.indices || !match(o, file->asset, file->entry, &file->clips))
        return false;
    append(&all, file->entry, &file->clips, 0);
    for (sg_cursor lenders = lenders_of(file); sg_has_more(&lenders);) {
        sg_item entry = sg_take(&lenders);
        sg_matches lent = {0};
        uint32_t first = 0;
        if (!(has_additions ? match(o, file->asset, entry, &lent)
                            : add_lender(o, file, entry, &lent, &first)))
            return false;
        append(&all, entry, &lent, first);
    }
    /* Without names, clips are known only by number, and only up to a lender that is missing. */
    const sg_clips *present = &file->asset->clips;
    if (!file->clips.indices)
        all = (sg_matches){.count = present->absent_lender_count > 0
                                        ? present->absent_lenders[0].first
                                        : present->count};
    file->clips = all;
    return has_additions || add_events(o, file, file->entry, &all, 0);
}
