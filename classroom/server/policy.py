"""Adds the content security policy to every response.

This wraps the ASGI application because Django's middleware never sees static files, event
streams or requests that are refused for their size.
"""

from classroom.web.live.asgi import Application, Message, Receive, Send

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
HEADER = (b"content-security-policy", CONTENT_SECURITY_POLICY.encode())


def with_policy(inner: Application) -> Application:
    async def application(scope: Message, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], HEADER]
            await send(message)

        await inner(scope, receive, send_with_policy)

    return application
