torch: {lit: Lit!}
