from scopa_site.commands import main

raise SystemExit(main())
