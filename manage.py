#!/usr/bin/env python
from classroom.config.cli import main

if __name__ == "__main__":
    main()
