/* Generated from static/src by `make client`. Do not edit. */
import{z as a}from"./chunk-KYQBLXWH.js";import"./chunk-34CCJI3H.js";export{a as createTable};
