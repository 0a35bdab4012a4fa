/* The screens about keyboards, pads and push buttons. */
#ifndef BAUDCADE_UI_INPUT_SCREENS_H
#define BAUDCADE_UI_INPUT_SCREENS_H

struct ui;

/* The keys of every game for both players, and the way to teach a pad. */
void controls_menu_open(struct ui *ui);

/* The answer to MENU_TEACH, on any screen: asks that pad for its buttons, one at a time. */
void teach_open(struct ui *ui);

/* The same, but it first asks which pad. */
void teach_open_any(struct ui *ui);

#endif
