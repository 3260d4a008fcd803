"""The content security policy, on what Django does not send: files, streams and early refusals."""

from classroom.web.live.asgi import Application, Message, Receive, Send
from classroom.web.ui.middleware import CONTENT_SECURITY_POLICY

NAME = b"content-security-policy"
HEADER = (NAME, CONTENT_SECURITY_POLICY.encode())


def with_policy(inner: Application) -> Application:
    async def application(scope: Message, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start" and NAME not in dict(message["headers"]):
                message["headers"] = [*message["headers"], HEADER]
            await send(message)

        await inner(scope, receive, send_with_policy)

    return application
