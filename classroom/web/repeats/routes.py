"""The posts that get no receipt. Every other route gets one, so a new form needs nothing added."""

# These are safe to repeat: each names the move or question that it answers, or only sets a flag. A
# receipt would slow them down.
PLAY = {
    "tables:move",
    "tables:back",
    "practice:question",
    "practice:side",
    "practice:try-side",
    "quizzes:answer",
    "quizzes:check",
    "guides:learn",
    "guides:show",
    "class_sessions:check-in",
}
# These are idempotent, and must work again when pressed after the browser's Back button.
SWITCHES = {
    "accounts:sign-in",
    "accounts:sign-out",
    "signin:code",
    "signin:secret",
    "signin:sign-out",
    "signin:still-me",
    "signin:end-waits",
    "console:wall-code",
    "console:disconnect-wall",
    "console:pause",
    "console:resume",
}
# They store nothing, and their bodies must stay unread until `uploads_in_memory` has run.
UPLOADS = {"rosters:import", "gradebooks:fill-in"}

REPEATABLE = PLAY | SWITCHES | UPLOADS
