usage:
  mandatory-flags:
    desc: Training jobs each ask for a GPU, so say how many may run at once.
    flags: --resources gpu=1
  software-stack-deployment:
    conda: true
    apptainer: false
    apptainer+conda: false
  report: true
