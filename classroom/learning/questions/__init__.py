"""What quizzes and practice share: asking a question, reading the answer and giving feedback.

In a template, see `templatetags/questions.py`. In the view that the form posts to:

    response = read_response(question, request.POST)  # may raise BadResponse
    result = mark(question, response)
    record(observations_for(student, question, result, source, step, response))
"""
