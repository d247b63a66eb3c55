emitters: [{rate: 9, mesh: builtin:shard, texture: builtin:soft}]
