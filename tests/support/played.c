#include "support/played.h"

#include <string.h>

#include "baudcade/saves/history.h"

void played_game(const struct storage *storage, const char *format, ...) {
	static unsigned games;
	char entry[HISTORY_ENTRY_SIZE];
	struct text text = TEXT_IN(entry);
	history_begin(&text, "game");
	text_add(&text, " id=%016x ", ++games);
	va_list arguments;
	va_start(arguments, format);
	text_add_list(&text, format, arguments);
	va_end(arguments);
	history_end(&text);
	storage->change(storage->context, STORAGE_HISTORY_ADD, HISTORY_FILE, entry, text.length);
}

void played_sprint(const struct storage *storage, const char *name, int ms) {
	played_game(storage,
		    "game=stack mode=sprint rules=modern rank=time player=%s seat=person ms=%d",
		    name, ms);
}

void played_duel(const struct storage *storage, const char *name, bool won, const char *opponent,
		 const char *seat) {
	const char *mode = strcmp(seat, "bot") == 0      ? "cpu"
			   : strcmp(seat, "person") == 0 ? "local"
							 : "lan";
	played_game(
		storage,
		"game=stack mode=%s rules=modern player=%s seat=person result=%s place=%d ms=90000 "
		"player.2=%s seat.2=%s result.2=%s place.2=%d ms.2=90000",
		mode, name, won ? "win" : "loss", 2 - won, opponent, seat, won ? "loss" : "win",
		1 + won);
}
