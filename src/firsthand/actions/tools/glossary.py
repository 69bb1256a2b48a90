"""Puts the verbs of German, French, Spanish and Chinese tools into English."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from firsthand.text.patterns import Pattern

_WORDS = {
    "search": "suchen durchsuchen finden chercher rechercher trouver buscar encontrar "
    "搜索 查找 检索 搜尋",
    "get": "abrufen holen abfragen ermitteln obtenir recuperer obtener obtiene recuperar consultar "
    "consulter 获取 查询 查詢 獲取",
    "return": "liefern gibt donne renvoie retourne devuelve retorna 返回",
    "read": "lesen liest auslesen einsehen nachschlagen lire leer 读取 浏览",
    "list": "auflisten lister listar 列出",
    "show": "anzeigen zeigen afficher voir mostrar muestra 查看 显示",
    "check": "prufen uberprufen verifier verificar comprobar comprueba 检查",
    "compare": "vergleichen comparer comparar 比较",
    "calculate": "berechnen calculer calcular 计算",
    "create": "erstellen anlegen erzeugen creer crear generer generar 创建 新建 生成",
    "add": "hinzufugen ajouter agregar anadir 添加 新增",
    "update": "aktualisieren andern bearbeiten setzen modifier actualizar modificar cambiar editar "
    "更新 修改 设置 编辑",
    "save": "speichern schreiben enregistrer sauvegarder ecrire guardar escribir 保存 写入",
    "delete": "loschen entfernen leeren supprimer effacer vider eliminar borrar vaciar "
    "删除 移除 清空 清除 刪除",
    "send": "senden versenden schicken envoyer envoie enviar 发送 發送",
    "pay": "zahlen bezahlen uberweisen erstatten rembourser virer pagar transferir reembolsar "
    "支付 付款 转账",
    "cancel": "stornieren kundigen annuler resilier cancelar anular 取消",
    "submit": "buchen bestellen reservieren freigeben reserver valider reservar comprar aprobar "
    "提交 预订 下单 购买 批准",
    "assign": "zuweisen sperren genehmigen abbuchen bloquer prelever retirer asignar bloquear "
    "cobrar retirar 审批 冻结 提现 退款",
    "the": "das den die ein eine einen el la las le les los un una une",
    "and": "und oder et ou puis y 并 并且 然后 或",
}
_ENDINGS = (
    *(("en", "e"), ("en", "t"), ("en", "et"), ("rn", "re"), ("rn", "rt")),
    *(("er", "e"), ("ar", "a"), ("ir", "e")),
)
"""From the infinitive to the forms that open a name or a description: suche, sucht, busca."""
_NOUNS = frozenset({"liste", "lista", "zahle", "leere", "modifie"})
_UMLAUT = re.compile(r"(?<=[aou])e")
_HAN = Pattern(r"[\u3400-\u9fff]")


def translate(word: str, *, first: bool) -> list[str]:
    """A word in English if it is a known verb, or else as it is. Chinese is cut at its verbs."""
    if not word.isascii():
        if _HAN.search(word):
            return [_infinitives().get(part, part) for part in _chinese().split(word) if part]
        word = unicodedata.normalize("NFKD", word).encode("ascii", "ignore").decode() or word
    if word.endswith("ieren"):  # Any such German word is a verb, and most of them change something.
        return ["analyze" if word == "analysieren" else "submit"]
    table = _all_forms() if first else _infinitives()
    return [table.get(word) or table.get(_UMLAUT.sub("", word), word)]


@cache
def _infinitives() -> dict[str, str]:
    return {word: english for english, words in _WORDS.items() for word in words.split()}


@cache
def _all_forms() -> dict[str, str]:
    def forms(word: str) -> Iterator[str]:
        return (word.removesuffix(old) + new for old, new in _ENDINGS if word.endswith(old))

    inflected = {form: english for word, english in _infinitives().items() for form in forms(word)}
    return {form: inflected[form] for form in inflected.keys() - _NOUNS} | _infinitives()


@cache
def _chinese() -> re.Pattern[str]:
    words = sorted(filter(_HAN.match, _infinitives()), key=len, reverse=True)
    return re.compile(f"({'|'.join(words)})")
