$schema: https://json-schema.org/draft/2020-12/schema
description: One row of the sample sheet.
type: object
additionalProperties: false
required: [sample]
properties:
  sample:
    type: string
    description: The label of a column in the expression table, or any name if `column` is given.
  column:
    type: integer
    minimum: 1
    description: The sample's position among the table's samples, counted from 1.
  series:
    type: string
    description: The experiment. Samples that share series, time and genotype are replicates.
  stress:
    type: string
    description: The family of stresses, which is held out as a whole. By default the series.
  category:
    type: string
    description: The group of series in which modules and cascades are sought. Empty for none.
  time:
    type: number
    minimum: 0
    description: Minutes since the stress began, or a number with a unit such as 2 h.
  replicate:
    type: string
    description: A label for the repeat.
  genotype:
    type: string
    description: Empty, WT or wild type; anything else is a mutant.
  reference:
    type: string
    description: Samples or a series to subtract, joined by |. A series stands for its earliest samples of the same genotype. Empty if the array is already a ratio to its control.
  note:
    type: string
    description: Free text.
