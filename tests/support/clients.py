from django.test import Client

from classroom.signin.cookies import SIGN_IN_COOKIE
from classroom.signin.services import sign_in


def teacher_client(teacher):
    client = Client()
    client.force_login(teacher)
    return client


def child_client(enrollment):
    client = Client()
    client.cookies[SIGN_IN_COOKIE] = sign_in(enrollment)
    return client
