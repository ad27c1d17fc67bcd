/* Tests for vectors that have no mask registers: all ones in a lane where one holds, and zero in
 * the others. plain.h says what each primitive does. */
static inline vec v_where(test t, vec a) { return v_and(a, t); }
static inline vec v_unless(test t, vec a) { return v_without(a, t); }
static inline vec v_less_one(test t, vec a) { return v_add(a, t); }
static inline test t_and(test a, test b) { return v_and(a, b); }
static inline test t_or(test a, test b) { return v_or(a, b); }
static inline test t_without(test a, test b) { return v_without(a, b); }
