/* The picture of the lobby: its members on the left, and its menu on the right. */
#include "baudcade/netplay/party_parts.h"
#include "baudcade/ui/widgets.h"

#define TOP_ROW 6
#define PANEL_ROWS 9
#define STATUS_ROW 17

static const struct ui_box roster_box = {3, TOP_ROW, 24, PANEL_ROWS};
static const struct ui_box menu_box = {31, TOP_ROW, 30, PANEL_ROWS};

static void draw_member(const struct party *party, struct draw_list *list, int index, int row) {
	static const char *const words[MEMBER_STATES] = {
		[MEMBER_AWAY] = "away",
		[MEMBER_WAITING] = "not ready",
		[MEMBER_READY] = "ready",
		[MEMBER_PLAYING] = "playing",
	};
	const struct member *member = &party->members[index];
	int left = roster_box.column + 1;
	int right = roster_box.column + roster_box.columns - 1;
	if (member->name[0] == '\0') {
		draw_text(list, left + 2, row, ALIGN_LEFT, COLOUR_EDGE, "-");
		return;
	}
	bool ready = member->state == MEMBER_READY;
	char name[MATCH_NAME_SIZE];
	members_name(party, index, name);
	draw_cell(list, left * FONT_WIDTH - 2, row * FONT_HEIGHT + 2, FONT_HEIGHT - 4,
		  ready ? HUE_GREEN : HUE_BLUE, ready ? CELL_SOLID : CELL_DARK);
	draw_text(list, left + 2, row, ALIGN_LEFT,
		  index == party->self ? COLOUR_ACCENT : COLOUR_TEXT, "%s", name);
	if (member->level > 0) {
		draw_text(list, right, row, ALIGN_RIGHT, COLOUR_DIM, "level %d", member->level);
	} else {
		draw_text(list, right, row, ALIGN_RIGHT, ready ? COLOUR_GOOD : COLOUR_DIM, "%s",
			  words[member->state]);
	}
}

static void draw_members(const struct party *party, struct draw_list *list) {
	int centre = roster_box.column + roster_box.columns / 2;
	ui_panel(list, roster_box, COLOUR_EDGE);
	if (!party->transport->head_to_head) {
		draw_text(list, centre, TOP_ROW, ALIGN_CENTRE, COLOUR_DIM, "%d of %d players",
			  party_count(party), PARTY_MEMBERS_MAX);
		for (int i = 0; i < PARTY_MEMBERS_MAX; i++) {
			draw_member(party, list, i, TOP_ROW + 1 + i);
		}
		return;
	}
	if (party->terms.game != NULL) {
		party->terms.game->draw_cover(list, centre * FONT_WIDTH - GAME_COVER_SIZE / 2,
					      TOP_ROW * FONT_HEIGHT + FONT_HEIGHT / 4);
	}
	draw_member(party, list, !party->hosting, TOP_ROW + PANEL_ROWS - 2);
	draw_member(party, list, party->hosting, TOP_ROW + PANEL_ROWS - 1);
}

static void draw_status(const struct party *party, struct draw_list *list) {
	struct party_notice status = party->stall;
	if (status.notice[0] == '\0') {
		struct text notice = TEXT_IN(status.notice);
		struct text line = TEXT_IN(status.remedy);
		driver_describe_wait(party, &notice);
		if (party->transport->describe != NULL) {
			party->transport->describe(party->console, &line);
		}
	}
	ui_notice(list, (struct ui_box){2, STATUS_ROW, SCREEN_COLUMNS - 4, 4}, status.notice,
		  status.remedy);
}

void roster_draw(const struct party *party, struct draw_list *list) {
	const struct game *game = party->terms.game;
	ui_page(list, game != NULL ? game->hue : HUE_CYAN, party->transport->title);
	draw_members(party, list);
	ui_panel(list, menu_box, COLOUR_EDGE);
	ui_help(list, ui_menu(list, &party->console->ui, menu_box));
	draw_status(party, list);
	ui_menu_hints(list, &party->console->ui);
}
