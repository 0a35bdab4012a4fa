#include "baudcade/ui/local_seats.h"

#include "baudcade/games/rivals.h"
#include "baudcade/ui/bindings.h"
#include "baudcade/ui/picker_screen.h"

int local_seats_most(const struct ui *ui) {
	struct match_config config;
	ui_selected_config(ui, &config);
	return game_seating(config.game, config.setup.rules).here_max;
}

int local_seats_count(const struct ui *ui) {
	return CLAMP(ui->selection.seats, 2, local_seats_most(ui));
}

bool local_seats_are_coop(const struct ui *ui) {
	const struct game *game = ui->selection.game;
	return game->goals[game_mode(game, ui->selection.mode).goal].ranking == RANK_TOGETHER;
}

void local_seats_set_person(const struct ui *ui, struct lineup *lineup, int seat,
			    const char *name) {
	char chosen[NAME_SIZE];
	TEXT_SET(chosen, "%s", name != NULL ? name : "");
	lineup->seats[seat].name[0] = '\0';
	/* A guest's name is no player's, or the game would go into that player's records. */
	for (int number = seat + 1; lineup_find(lineup, chosen) >= 0; number++) {
		TEXT_SET(chosen, "PLAYER %d", number);
		if (profiles_find(ui->profiles, chosen) != NULL) {
			chosen[0] = '\0';
		}
	}
	TEXT_SET(lineup->seats[seat].name, "%s", chosen);
}

void local_seats_add_person(const struct ui *ui, struct lineup *lineup, int seat,
			    const char *name) {
	lineup_insert(lineup, seat, "", 0);
	local_seats_set_person(ui, lineup, seat, name);
}

void local_seats_replace(struct ui *ui, const char *name, const char *other) {
	int seat = lineup_find(&ui->lineup, name);
	if (seat >= 0) {
		local_seats_set_person(ui, &ui->lineup, seat, other);
	}
}

/* A bot's games must not pass for a person's, unless the command line has named one. */
static const char *name_for_seat(const struct ui *ui, int seat) {
	bool named = ui->profiles->seats[seat][0] != '\0';
	return named || !autopilot_is_on(&ui->runner->autopilot)
		       ? profiles_for_seat(ui->profiles, seat)
		       : NULL;
}

static void make_usual(const struct ui *ui, enum game_opponent opponent, struct lineup *lineup) {
	int count = opponent == OPPONENT_NONE ? 1 : local_seats_count(ui);
	*lineup = (struct lineup){ui->selection.game};
	for (int i = 0; i < count; i++) {
		char name[NAME_SIZE];
		if (opponent == OPPONENT_LOCAL) {
			local_seats_add_person(ui, lineup, i, name_for_seat(ui, i));
		} else if (i == 0) {
			autopilot_name(&ui->runner->autopilot,
				       settings_text(ui->settings, SETTING_NAME), name);
			lineup_insert(lineup, i, name, 0);
		} else {
			lineup_insert(lineup, i, "",
				      settings_number(ui->settings, SETTING_CPU_LEVEL));
		}
	}
}

/* The program that --cpu names, if it can be the first computer of this match. */
static const struct outside_rival *outside_rival_for(const struct ui *ui,
						     const struct match_config *config) {
	const struct outside_rival *outside = ui->options.outside_rival;
	return config->setup.opponent == OPPONENT_CPU && outside != NULL &&
			       outside->plays(config->game, config->setup.rules)
		       ? outside
		       : NULL;
}

void local_seats_fill(struct ui *ui, struct match_config *config) {
	struct lineup *lineup = &ui->selection.lineup;
	if (lineup->count < 2 || config->setup.opponent == OPPONENT_NONE) {
		make_usual(ui, config->setup.opponent, lineup);
	}
	const struct outside_rival *outside = outside_rival_for(ui, config);
	bool automatic = settings_number(ui->settings, SETTING_AUTO_HANDICAP) != 0;
	for (int i = 0; i < lineup->count; i++) {
		const struct lineup_seat *seat = &lineup->seats[i];
		char name[NAME_SIZE];
		int32_t handling[GAME_PARAMETERS_MAX];
		lineup_name(lineup, i, name);
		if (i == 1 && outside != NULL) {
			match_config_add_seat(config, SEAT_BOT, 0, outside->name, NULL);
		} else if (seat->rung > 0) {
			match_config_add_seat(config, SEAT_BOT, seat->rung, name, NULL);
		} else if (config->setup.opponent == OPPONENT_LOCAL) {
			profiles_handling(ui->profiles, name, config->game, handling);
			match_config_add_seat(config, SEAT_PERSON, 0, name, handling);
		} else {
			match_config_add_seat(config, SEAT_PERSON, 0, name,
					      config->setup.parameters);
		}
		config->setup.seats[i] = automatic ? lineup_balanced(lineup, i) : seat->terms;
	}
	/* With one person among computers, the screen and the verdict are theirs. */
	while (lineup_people(lineup) == 1 && lineup->seats[config->viewer].rung > 0) {
		config->viewer++;
	}
}

/*
 * Whoever has the whole keyboard, or else whoever would get it by pressing a key. Its halves are
 * the board's, since they must keep clear of each other.
 */
static const char *typist(const struct ui *ui, const struct lineup *lineup) {
	const char *name = PROFILE_GUEST;
	for (int i = lineup->count - 1; i >= 0; i--) {
		int person = lineup_person(lineup, i);
		if (lineup->seats[i].rung > 0) {
			continue;
		}
		if (controls_seat_key_set(ui->controls, person) == KEYS_SOLO ||
		    lineup_people(lineup) == 1) {
			return lineup->seats[i].name;
		}
		name = controls_seat_name(ui->controls, person) == NULL ? lineup->seats[i].name
									: name;
	}
	return name;
}

void local_seats_bind(struct ui *ui, const struct lineup *lineup) {
	struct keymap keymap = {0};
	if (lineup != NULL) {
		bindings_load_keymap_of(&keymap, ui->profiles, typist(ui, lineup), lineup->game);
	}
	controls_lend_keys(ui->controls, &keymap);
}

void local_seats_draw_face(const struct ui *ui, struct draw_list *list, struct point centre,
			   int scale, const char *name) {
	int rung = profiles_find(ui->profiles, name) == NULL ? rival_named(name) : 0;
	int half = RIVAL_FACE_DOTS * scale / 2;
	if (rung > 0) {
		rival_draw_face(list, (struct point){centre.x - half, centre.y - half}, scale, rung,
				MOOD_CALM);
	} else {
		picker_draw_face(list, centre, scale, profiles_look(ui->profiles, name));
	}
}
