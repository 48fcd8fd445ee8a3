#include "base/repeated_note.h"

#include <stdio.h>

enum {
    NOTE_BYTES = 1024
};

void repeated_note_add(struct repeated_note *note, struct place at, const char *format, ...)
{
    pthread_mutex_lock(&note->lock);
    int files = note->count++ ? strcmp(at.file, note->at.file) : -1;
    if (files < 0 || (files == 0 && at.line < note->at.line)) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(buf_reserve(&note->text, NOTE_BYTES), NOTE_BYTES, format, arguments);
        va_end(arguments);
        note->at = at;
    }
    pthread_mutex_unlock(&note->lock);
}

void repeated_note_tell(struct repeated_note *note)
{
    if (note->count == 1)
        note_at(note->at, "%s", note->text.data);
    else if (note->count)
        note_at(note->at, "%s (and %ju more like it)", note->text.data, (uintmax_t)note->count - 1);
    buf_release(&note->text);
}
