id: ledger
version: 1.1.0
summary: Every record of 1.0 has gained a member, and new declarations come before the old.
library: ledger
abi: "1.0"

state:
  total: i32
  feesHeard: i32
  memosHeard: i64
  feeAsked: i32
components:
  abacus: {fields: {beads: u8}}
  account:
    fields:
      balance: i32
      overdraft: i32
      entries: {type: list, fields: {amount: i32, memo: {type: i64, default: 7}}}
      limit: {type: i32, default: 500}
events:
  audited: {}
  posted:
    fields:
      lines: {type: list, fields: {amount: i32, memo: {type: i64, default: 7}}}
      amount: i32
      fee: {type: i32, default: 5}
listens: [posted]
hooks:
  before-post:
    fields: {amount: {type: i32, mutable: true}, fee: {type: i32, default: 9, mutable: true}}
handles: {before-post: {}}
verbs:
  post:
    args: {amount: i32, times: {type: i32, default: 1}}
    result: {fields: {total: i32, receipt: i64}}
services:
  rates:
    functions:
      base: {result: i32}
      convert:
        args: {amount: i32, rate: {type: i32, default: 3}}
        result: {fields: {converted: i32, remainder: i64}}
