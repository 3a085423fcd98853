$schema: https://json-schema.org/draft/2020-12/schema
type: array
items:
  type: object
  additionalProperties: false
  required: [claim, published, table, column]
  properties:
    claim: {type: string}
    published: {type: [string, number]}
    table: {type: string, description: A result table's name without .tsv.}
    where:
      type: object
      default: {}
      description: Rows to keep. For each column a value, a list of values, or bounds (above, at_most).
    column: {type: string}
    statistic: {enum: [mean, distinct, share], default: mean}
    above: {type: number, default: 0, description: For share, the value to exceed.}
    note: {type: string, default: ""}
