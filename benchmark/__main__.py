from biogasbench.cli import main

main()
