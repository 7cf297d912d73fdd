"""Train a real Stanza pipeline, as small as can be, on the fixture treebank."""

import json
from pathlib import Path

from tests.annotate import rows

TREEBANK = str(rows.TREEBANK)
PROCESSORS = ("tokenize", "mwt", "pos", "lemma", "depparse")
_NETWORK = (
    "--no_pretrain --no_char --word_cutoff 0 --hidden_dim 32 --deep_biaff_hidden_dim 32 --word_emb_dim 32 "
    "--num_layers 1 --dropout 0 --word_dropout 0 --optim adam --lr 0.02 --no_second_optim "
    "--max_steps 60 --eval_interval 60 --augment_nopunct 0"
)


def train_pipeline(folder):
    import torch
    from stanza.models import lemmatizer, mwt_expander, parser, tagger, tokenizer
    from stanza.utils.datasets import prepare_tokenizer_data

    torch.set_num_threads(1)

    def train(module, processor, options, *files):
        place = ["--save_dir", str(folder / "en" / processor), "--save_name", "tiny.pt"]
        module.main([*place, "--shorthand", "en_tiny", "--cpu", *options.split(), *files])

    text, labels, multiwords = (str(folder / name) for name in ("text.txt", "labels.txt", "multiwords.json"))
    lines = Path(TREEBANK).read_text().splitlines()
    Path(text).write_text(" ".join(line.removeprefix("# text = ") for line in lines if "# text" in line))
    prepare_tokenizer_data.main([text, TREEBANK, "-o", labels, "-m", multiwords])
    train(
        tokenizer,
        "tokenize",
        "--steps 150 --eval_steps 150 --batch_size 8 --hidden_dim 24 --lr0 0.02 --dropout 0 --unit_dropout 0",
        *("--lang", "en", "--txt_file", text, "--label_file", labels, "--mwt_json_file", multiwords),
        *("--dev_txt_file", text, "--dev_label_file", labels, "--dev_conll_gold", TREEBANK),
        *("--conll_file", str(folder / "predicted.conllu")),
    )
    files = "--train_file", TREEBANK, "--eval_file", TREEBANK
    train(mwt_expander, "mwt", "--dict_only", *files, "--gold_file", TREEBANK)
    train(lemmatizer, "lemma", "--dict_only", *files)
    train(tagger, "pos", _NETWORK, *files)
    train(parser, "depparse", f"{_NETWORK} --no_checkpoint --deep_biaff_output_dim 16", *files)
    english = {name: {"tiny": {}} for name in PROCESSORS}
    english["packages"] = {"default": dict.fromkeys(PROCESSORS, "tiny")}
    (folder / "resources.json").write_text(json.dumps({"en": english}))
    return folder
