import sys

from fcm_engine.cli import main

sys.exit(main())
