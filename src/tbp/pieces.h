/* Between the protocol's pieces and wells, and Stack's. */
#ifndef TBP_PIECES_H
#define TBP_PIECES_H

#include "../games/stack/well.h"
#include "baudcade/tbp/position.h"

/* Returns false if it is not inside the well. */
bool tbp_move_to_piece(const struct tbp_move *move, int rotation_system, struct piece *piece);
struct tbp_move tbp_move_of_piece(const struct piece *piece, enum spin spin);

void tbp_board_to_well(const struct tbp_position *position, struct well *well);
void tbp_board_of_well(struct tbp_position *position, const struct well *well);

/* `kinds` has a BIT() for each. With none, the bag is refilled. */
void tbp_set_bag(struct tbp_position *position, uint32_t kinds);
uint8_t tbp_bag_kinds(const struct tbp_position *position);

#endif
