import sys

from qgame.cli import main

sys.exit(main())
