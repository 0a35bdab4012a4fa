#include "state.h"

static const struct transition {
	enum lobby_event event;
	uint32_t from;
	enum lobby_state to;
} transitions[] = {
	{ON_ENTER, IN(AWAY), LOBBY_WAITING},
	{ON_LEAVE, PRESENT | IN(DESERTED), LOBBY_AWAY},
	{ON_READY, IN(WAITING) | IN(WATCHING), LOBBY_READY},
	{ON_READY, IN(PLAYING), LOBBY_REMATCH},
	{ON_READY, IN(FINISHED), LOBBY_WAITING},
	{ON_READY, IN(DESERTED), LOBBY_AWAY},
	{ON_UNREADY, IN(READY), LOBBY_WAITING},
	/* One who has asked for a rematch has not asked for this, and goes back to see it. */
	{ON_PROPOSAL, IN(READY) | IN(REMATCH), LOBBY_WAITING},
	{ON_PROPOSAL, IN(PLAYING), LOBBY_FINISHED},
	{ON_SEAT, PRESENT, LOBBY_PLAYING},
	{ON_WATCH, PRESENT, LOBBY_WATCHING},
	{ON_CUT_SHORT, SEATED, LOBBY_FINISHED},
	{ON_STOP, IN(WATCHING) | SEATED | IN(FINISHED), LOBBY_WAITING},
	{ON_STOP, IN(DESERTED), LOBBY_AWAY},
	{ON_DISCONNECT, IN(WAITING) | IN(READY) | IN(WATCHING), LOBBY_AWAY},
	{ON_DISCONNECT, SEATED | IN(FINISHED), LOBBY_DESERTED},
};

bool lobby_transition(struct lobby *lobby, enum lobby_event event) {
	const struct transition *row = transitions;
	while (row->event != event || !is_in(lobby, row->from)) {
		if (++row == transitions + ARRAY_LENGTH(transitions)) {
			return false;
		}
	}
	/* This comes back as ON_STOP, which tells the others if a match is being left. */
	if (event != ON_STOP && has_runner(lobby->state) &&
	    (!has_runner(row->to) || event == ON_WATCH)) {
		runner_stop(lobby->netplay->runner);
	}
	bool was_away = lobby->state == LOBBY_AWAY;
	lobby->state = row->to;
	if (was_away != (row->to == LOBBY_AWAY)) {
		netplay_tell(lobby->netplay, was_away ? NETPLAY_ENTERED : NETPLAY_LEFT);
	}
	return true;
}
