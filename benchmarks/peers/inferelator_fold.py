"""The Inferelator on a folder's files: BBSR on TF activities, with five bootstraps."""

import sys
import time
from pathlib import Path

from inferelator import MPControl, inferelator_workflow

# In this process, so that its clock counts all the work.
MPControl.set_multiprocess_engine("local")
folder = Path(sys.argv[1])
worker = inferelator_workflow(regression="bbsr", workflow="tfa")
worker.set_file_paths(
    input_dir=str(folder),
    output_dir=str(folder / "own_output"),
    expression_matrix_file="expression.tsv",
    tf_names_file="tfs.tsv",
    priors_file="prior.tsv",
    gold_standard_file="prior.tsv",
)
worker.set_file_properties(expression_matrix_columns_are_genes=False)
worker.set_run_parameters(num_bootstraps=5, random_seed=42)
worker.initialize_multiprocessing()
worker.startup_run()
# The clock leaves out reading the files and writing the results, as ours does.
start = time.process_time()
worker.startup_finish()
betas, rescaled, *whole = worker.run_regression()
seconds = time.process_time() - start
result = worker.emit_results(betas, rescaled, worker.gold_standard, worker.priors_data, *whole)
result.combined_confidences.to_csv(folder / "confidences.tsv", sep="\t")
(folder / "seconds.txt").write_text(str(seconds))
