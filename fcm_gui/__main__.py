from fcm_gui.app import main

raise SystemExit(main())
