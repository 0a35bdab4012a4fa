/* The file that holds the latest party, whole after every event. docs/party.md specifies it. */
#ifndef BAUDCADE_SAVES_PARTY_FILE_H
#define BAUDCADE_SAVES_PARTY_FILE_H

#include "baudcade/match/party.h"
#include "baudcade/saves/storage.h"

#define PARTY_FILE "party"
#define PARTY_FILE_SIZE (2048 + PARTY_EVENTS_MAX * (sizeof("leave player ") + NAME_SIZE))

void party_write(const struct party *party, struct text *text);

/* Takes any text, and cuts it up. Returns false if it holds no party that could be played. */
bool party_read(struct party *party, char *text);

void party_store(const struct party *party, const struct storage *storage);

/* Once the storage has loaded PARTY_FILE. One that is wrong is set aside. */
bool party_load(struct party *party, const struct storage *storage);

#endif
