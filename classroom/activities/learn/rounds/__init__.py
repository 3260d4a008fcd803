"""What a round holds and how it goes on. It uses no Django, clock or global randomness.

round_ = plan_round(states, earlier, child, shown, seed)
while turn := round_.turn:
    if turn.is_card:
        round_ = after_card(round_)  # and record the showing
    else:
        result = mark(question_of(round_), response)
        round_ = after_answer(round_, result.correct)  # and record the answer
"""
