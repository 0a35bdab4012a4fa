#include "grade.h"

#include <stddef.h>

#include "baudcade/base/util.h"

#define MS(minutes, seconds) (((minutes)*60 + (seconds)) * 1000)

static const struct {
	const char *name;
	uint32_t score;
} grades[] = {
	{"9", 0},      {"8", 400},    {"7", 800},    {"6", 1400},   {"5", 2000},    {"4", 3500},
	{"3", 5500},   {"2", 8000},   {"1", 12000},  {"S1", 16000}, {"S2", 22000},  {"S3", 30000},
	{"S4", 40000}, {"S5", 52000}, {"S6", 66000}, {"S7", 82000}, {"S8", 100000}, {"S9", 120000},
};

static const struct {
	uint32_t level, score;
	int32_t ms;
} checkpoints_to_gm[GRADE_CHECKPOINTS] = {
	{300, 12000, MS(4, 15)},
	{500, 40000, MS(7, 30)},
	{999, 126000, MS(13, 30)},
};

int grade_checkpoints_passed(uint32_t before, uint32_t after, uint32_t score, int64_t ms) {
	int passed = 0;
	for (int i = 0; i < GRADE_CHECKPOINTS; i++) {
		uint32_t level = checkpoints_to_gm[i].level;
		passed += before < level && level <= after && score >= checkpoints_to_gm[i].score &&
			  ms <= checkpoints_to_gm[i].ms;
	}
	return passed;
}

static size_t grade_of(uint32_t score) {
	size_t grade = ARRAY_LENGTH(grades) - 1;
	while (grades[grade].score > score) {
		grade--;
	}
	return grade;
}

const char *grade_name(uint32_t score, int checkpoints) {
	return checkpoints == GRADE_CHECKPOINTS ? "GM" : grades[grade_of(score)].name;
}

uint32_t grade_next_score(uint32_t score) {
	size_t next = grade_of(score) + 1;
	return next < ARRAY_LENGTH(grades) ? grades[next].score : 0;
}
