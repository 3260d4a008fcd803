from concurrent.futures import ThreadPoolExecutor


def off_this_thread(call, *arguments):
    """For a call that runs an event loop: once a browser has started, this thread has one."""
    with ThreadPoolExecutor() as executor:
        return executor.submit(call, *arguments).result()
